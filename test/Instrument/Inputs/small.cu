struct Pair {
  float *To, *From;
};
__global__ void scale(Pair Both) {
  float Tile[4];
  *(float4 *)Tile = ((float4 *)Both.From)[threadIdx.x];
  for (int I = 0; I < 4; ++I)
    Both.To[I] = 2 * Tile[I];
}

int main() { scale<<<1, 1>>>({}); }
