# Flattens nested manifests to dotted paths, edits them, and writes CSV.
[range(700 * $scale)
 | {name: "service-\(.)", spec: {replicas: (. % 5), ports: [range(. % 4 + 1) | {port: (8000 + .)}],
                                 labels: {tier: "tier \(. % 3)", team: "team \(. % 17)"}}}]
| map(walk(if type == "string" then split(" ") | join("_") else . end)
      | .spec.replicas += 1
      | . as $manifest
      | [paths(scalars) as $path
         | [($path | map(tostring) | join(".")), ($manifest | getpath($path))] | @csv])
| [length, (map(join("\n") | length) | add)]
