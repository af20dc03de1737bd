-- Loads and indexes a shop's orders, then joins, groups and updates them.
CREATE TABLE customers(id INTEGER PRIMARY KEY, name TEXT, city TEXT);
CREATE TABLE orders(id INTEGER PRIMARY KEY, customer INTEGER, product TEXT, cents INTEGER);
CREATE INDEX orders_by_product ON orders(product);

WITH RECURSIVE series(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < 2000 * @scale)
INSERT INTO customers SELECT n, printf('customer %06d', n), 'city ' || (n % 97) FROM series;

WITH RECURSIVE series(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < 35000 * @scale)
INSERT INTO orders
SELECT n, 1 + n * 7919 % (2000 * @scale), printf('sku-%04d', n * 31 % 1009), n * 37 % 9973
FROM series;

SELECT upper(city), count(DISTINCT product), sum(cents)
FROM orders JOIN customers ON customers.id = customer GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 5;

UPDATE orders SET product = replace(product, 'sku', 'item') WHERE id % 3 = 0;

SELECT sum(length(basket)) FROM (
    SELECT json_group_array(json_object('product', product, 'cents', cents)) AS basket
    FROM orders GROUP BY customer);
