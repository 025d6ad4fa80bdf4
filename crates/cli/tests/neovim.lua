-- Drives `kubemodel lsp` through Neovim's own client, in the folder of repositories/editor.txt.

vim.lsp.config("kubemodel", {
  cmd = { vim.env.KUBEMODEL_BIN, "lsp" },
  filetypes = { "yaml" },
  root_markers = { "kubemodel.toml", ".git" },
})
vim.lsp.enable("kubemodel")

local function equal(found, expected)
  assert(vim.deep_equal(found, expected), vim.inspect(found) .. " is not " .. vim.inspect(expected))
end

local function open(file)
  vim.cmd.edit(file)
  assert(vim.wait(20000, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end), "no client")
end

local function expect_rules(rules)
  local found
  vim.wait(20000, function()
    found = vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(0))
    table.sort(found)
    return vim.deep_equal(found, rules)
  end)
  equal(found, rules)
end

local function request(method, params)
  local reply = vim.lsp.get_clients({ bufnr = 0 })[1]:request_sync(method, params, 20000, vim.api.nvim_get_current_buf())
  assert(reply and not reply.err, vim.inspect(reply))
  return reply.result
end

-- Asks about the last character of the first match of `pattern`, or `after` places behind that.
local function ask(method, pattern, after)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "ce") > 0, pattern)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  params.position.character = params.position.character + (after or 0)
  params.range = { start = params.position, ["end"] = params.position }
  return request("textDocument/" .. method, params)
end

local function action(pattern, title)
  local actions = ask("codeAction", pattern)
  return assert(vim.iter(actions):find(function(it) return it.title == title end), vim.inspect(actions))
end

local function fix(pattern, title)
  vim.lsp.util.apply_workspace_edit(action(pattern, title).edit, "utf-16")
end

local function each(key, items)
  return vim.tbl_map(function(it) return it[key] end, items)
end

local function place(locations)
  return vim.fs.basename(locations[1].uri) .. ":" .. locations[1].range.start.line + 1
end

local function says(pattern, words)
  local text = ask("hover", pattern).contents.value
  assert(text:find(words, 1, true), text)
end

-- Diagnostics and quick fixes
open("web.yaml")
expect_rules({ "not-supported", "required", "type-invalid", "unknown-field" })
fix("replica", "Change to replicas")
fix("yes", 'Change to "yes"')
expect_rules({ "not-supported", "required" })
fix("Allways", "Change to Always")
fix("name: http", "Add the field containerPort")
vim.cmd("%s/containerPort: 0/containerPort: 80/")
expect_rules({})

-- Completion of values and names, hover, and definitions
equal(each("label", ask("completion", "Policy: A")), { "Always", "IfNotPresent", "Never" })
equal(each("label", ask("completion", [[volumeMounts:\_s*- name: c]])), { "cache" })
equal(each("label", ask("completion", "{name: s")), { "settings" })
says("replicas", "Deployment.spec.replicas")
equal(place(ask("definition", [[volumeMounts:\_s*- name: c]])), "web.yaml:14")
equal(place(ask("definition", "{name: s")), "others.yaml:1")

open("others.yaml")
expect_rules({ "missing-schema", "removed-api" })
action("ScaledObject", "Download the package keda, and add it to kubemodel.toml")
fix("ScaledObject", "Ignore missing-schema on this line")
expect_rules({ "removed-api" })
fix("v1beta1", "Change to batch/v1")
equal(vim.fn.getline(5), "apiVersion: batch/v1")

-- Symbols
equal(each("name", ask("documentSymbol", "kind")), { "ConfigMap settings", "CronJob nightly", "ScaledObject web" })
equal(each("name", request("workspace/symbol", { query = "lamp desk" })), { "Lamp desk" })

-- An unsaved CRD changes the verdict on its objects
open("lamp.yaml")
says("watts", "How bright it is.")
equal(place(ask("definition", "Lamp")), "crd.yaml:1")
open("crd.yaml")
vim.cmd("%s/maximum: 100/maximum: 40/")
open("lamp.yaml")
expect_rules({ "invalid" })

open("rollout.yaml")
says("setWeight", "2 canary and 8 stable pods, with 20% of the traffic")

-- Completion of types and fields, in a text that is half typed
open("new.yaml")
vim.api.nvim_buf_set_lines(0, 0, -1, false, { "apiVersion: batch/v1", "kind: " })
equal(each("label", ask("completion", "kind: ", 1)), { "CronJob", "Job" })
vim.api.nvim_buf_set_lines(0, 1, -1, false, { "kind: CronJob", "spec:", "  schedule: '", "  j" })
local fields = each("label", ask("completion", "  j", 1))
equal({ fields[1], vim.list_contains(fields, "schedule") }, { "jobTemplate", false })

print("every feature works")
