CREATE TABLE item (id INTEGER PRIMARY KEY, name TEXT, kind INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
INSERT INTO item SELECT i, printf('item %d', i * 7919 % 3000), i % 17 FROM n;
CREATE INDEX item_name ON item (name);
SELECT kind, count(*), length(group_concat(name)) FROM item GROUP BY kind ORDER BY 3 LIMIT 3;
