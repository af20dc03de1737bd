-- Tokenises, parses and prints arithmetic expressions, and counts the distinct ones.
local function expression(seed, depth)
  if depth == 0 then return tostring(seed % 97 + 1) end
  local operator = ({"+", "-", "*"})[seed % 3 + 1]
  return "(" .. expression((seed * 7 + 1) % 100003, depth - 1) .. " " .. operator .. " "
    .. expression((seed * 13 + 5) % 100003, depth - 1) .. ")"
end

local function tokenise(text)
  local tokens = {}
  for digits, symbol in text:gmatch("(%d*)([-+*()]?)") do
    if digits ~= "" then tokens[#tokens + 1] = {value = tonumber(digits)} end
    if symbol ~= "" then tokens[#tokens + 1] = {symbol = symbol} end
  end
  return tokens
end

local function parse(tokens, at)
  if tokens[at].value then return {value = tokens[at].value}, at + 1 end
  local left, middle = parse(tokens, at + 1)
  local right, last = parse(tokens, middle + 1)
  return {operator = tokens[middle].symbol, left, right}, last + 1
end

local function postfix(node)
  if node.value then return tostring(node.value) end
  return table.concat({postfix(node[1]), postfix(node[2]), node.operator}, " ")
end

local trees, distinct, length = {}, 0, 0
for seed = 1, 2400 * tonumber(arg[1]) do
  local tree = parse(tokenise(expression(seed, 2 + seed % 4)), 1)
  local text = postfix(tree)
  if not trees[text] then trees[text], distinct = tree, distinct + 1 end
  length = length + #text
end
print(distinct, length)
