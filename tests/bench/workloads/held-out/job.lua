-- A particle simulation with immutable vectors, a grid of cells and an event log.
local Vector = {}
local function vector(x, y) return setmetatable({x = x, y = y}, Vector) end
Vector.__add = function(a, b) return vector((a.x + b.x) % 1000, (a.y + b.y) % 1000) end

local particles, log = {}, {}
for id = 1, 2500 * tonumber(arg[1]) do
  particles[id] = {id = id, at = vector(id * 37 % 997, id * 91 % 991), speed = vector(id % 7, id % 5)}
end

for tick = 1, 10 do
  local grid = {}
  for _, particle in ipairs(particles) do
    particle.at = particle.at + particle.speed
    local key = ("%d:%d"):format(particle.at.x // 8, particle.at.y // 8)
    local cell = grid[key] or {}
    grid[key] = cell
    cell[#cell + 1] = function() return ("tick %d: particle %d in %s"):format(tick, particle.id, key) end
    if #cell == 2 then log[#log + 1] = cell[1]() .. ", " .. cell[2]() end
  end
end
print(#log, #table.concat(log, "\n"))
