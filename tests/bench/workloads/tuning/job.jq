# Builds events, passes them through JSON text, and summarises each user.
[range(5000 * $scale)
 | {id: ., user: "user-\(. * 7919 % 499)", tags: ["t\(. % 13)", "t\(. % 29)"],
    timing: {wait: (. * 37 % 1009), work: (. * 11 % 313)}}
 | tojson | fromjson]
| group_by(.user)
| map({user: .[0].user, events: length, tags: (map(.tags[]) | unique | join(",")),
       total: (map(.timing | to_entries | map(.value) | add) | add)})
| sort_by(-.total)
| .[:3]
