-- Types a bug, hovers over it, and takes the preferred code action.

local function wait_for(condition)
  assert(vim.wait(120000, condition, 20), "the server did not answer")
end

local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "x", false)
end

local function floating_text()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= "" then
      return vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, 1, false)[1]
    end
  end
end

local function main()
  wait_for(function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  type_keys("$i __shared__ char tile[64]; *out = *(int *)tile; <Esc>")
  wait_for(function() return #vim.diagnostic.get(0) > 0 end)
  local shown = vim.diagnostic.get(0)[1]
  io.write("shown: ", shown.message, " ", shown.code, "\n")

  type_keys("?tile<CR>")
  vim.lsp.buf.hover()
  wait_for(floating_text)
  io.write("hover: ", floating_text(), "\n")

  local before = vim.api.nvim_get_current_line()
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  wait_for(function() return vim.api.nvim_get_current_line() ~= before end)
  wait_for(function() return #vim.diagnostic.get(0) == 0 end)
  io.write("fixed: ", vim.api.nvim_get_current_line(), "\n")
end

local passed, failure = pcall(main)
io.write(failure or "", "\n")
vim.cmd(passed and "quitall!" or "cquit!")
