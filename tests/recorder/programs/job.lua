local rows = {}
for i = 1, 3000 do rows[i] = {name = "row " .. i, text = string.rep("x", i % 200)} end
table.sort(rows, function(a, b) return a.name < b.name end)
local names = {}
for i, row in ipairs(rows) do names[i] = row.name:gsub("%d", function(d) return d .. d end) end
print(#table.concat(names), pcall(error, "caught"))
