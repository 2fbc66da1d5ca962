-- Edits the game of helpers_test.go as a user would.
local function await(what, condition)
  assert(vim.wait(30000, condition, 10), 'timed out waiting for ' .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function warnings()
  return vim.diagnostic.get(0, { severity = { min = vim.diagnostic.severity.WARN } })
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local answer = client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 30000, 0)
  return assert(answer.result, vim.inspect(answer))
end

vim.cmd('filetype on')
vim.cmd.edit('main.ini')
await('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
assert(vim.bo.fileformat == 'dos')

-- A misspelling after a character outside the basic plane, and its fix.
vim.cmd('6normal! A # Guarrd')
await('a finding', function() return #warnings() == 1 end)
assert(line(6):sub(warnings()[1].col + 1, warnings()[1].end_col) == 'Guarrd')
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('Change') ~= nil end })
await('the fix', function() return line(6) == 'ChildList = Guard # Wolf😀 # Guard' and #warnings() == 0 end)

vim.fn.cursor(15, 1)
assert(ask('textDocument/hover').contents.value:find('Guard.Speed = (4, 0)', 1, true))
vim.fn.search('Walk')
assert(ask('textDocument/completion').items[1].label == 'Walk')

vim.lsp.inlay_hint.enable()
await('inlay hints', function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 3 end)
await('highlighting', function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 8, 2)
  return tokens ~= nil and tokens[1] ~= nil and tokens[1].type == 'class'
end)

vim.fn.setline(13, 'Health=12')
vim.lsp.buf.format({ timeout_ms = 30000 })
assert(line(13) == 'Health  = 12' and vim.fn.line('$') == 16)

vim.fn.cursor(9, 9)
vim.lsp.buf.rename('Being')
await('the rename', function() return line(15) == 'Speed   = @Being.Walk' end)
local main = vim.api.nvim_get_current_buf()
vim.cmd.split()
vim.lsp.buf.definition()
await('the definition', function() return vim.fn.expand('%:t') == 'units.ini' end)
assert(line(1) == '[Being]' and line(5) == '[Wolf😀@Being]')

-- An edit here changes a hint in the other file.
vim.fn.setline(2, 'Walk   = (9, 0)')
await('the new hint', function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = main })):any(function(hint) return hint.inlay_hint.label == '= (9, 0)' end)
end)
io.stdout:write('passed\n')
