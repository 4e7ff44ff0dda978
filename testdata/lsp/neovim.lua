-- Edits main.pp in Neovim and checks what its own LSP client gets. A failed assertion fails the run.

local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function report(...)
  io.stdout:write(table.concat({ ... }, " "), "\n")
end

vim.cmd.edit("../puppet.pp")
assert(vim.bo.filetype ~= "pcl", "a file outside the project was taken for PCL")

vim.cmd.edit("main.pp")
assert(vim.bo.filetype == "pcl", "the file type is " .. vim.bo.filetype)
await("the server", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)
local client, buffer = vim.lsp.get_clients({ bufnr = 0 })[1], vim.api.nvim_get_current_buf()

local lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)
local name, kind = ("\n" .. table.concat(lines, "\n")):match('\nresource "?(%w+)"? "[^"]*:(%w+)"')

-- Makes `text` the last line, and asks `method` at its end.
local function ask(text, method)
  vim.api.nvim_buf_set_lines(0, #lines, -1, true, { text })
  vim.wo.virtualedit = "onemore"
  vim.api.nvim_win_set_cursor(0, { #lines + 1, #text })
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return assert(client:request_sync("textDocument/" .. method, position, 60000, buffer)).result
end

local start = 'probe = "😀" == '
ask(start .. "noSuchName", "hover")
await("a diagnostic", function()
  return #vim.diagnostic.get(0) > 0
end)
local found = vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR })
assert(#found == 1 and found[1].code == "unknown-name", vim.inspect(found))
assert(found[1].lnum == #lines and found[1].col == #start, vim.inspect(found))
report("diagnostic:", (found[1].message:gsub("\n.*", "")))

local labels = vim.tbl_map(function(item)
  return item.label
end, ask(start .. name .. ".", "completion").items)
assert(vim.list_contains(labels, "urn") and #labels > 2, vim.inspect(labels))
report("completion:", unpack(labels))

local hover = ask(start .. name, "hover").contents.value
assert(hover:find(kind, 1, true), hover)
report("hover:", (hover:sub(1, 160):gsub("\n+", " ")))

await("the diagnostic to go", function()
  return #vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR }) == 0
end)
report("done")
