-- Stores sensor readings as JSON with an audit trigger, then runs window queries on them.
CREATE TABLE readings(sensor TEXT, tick INTEGER, body TEXT, PRIMARY KEY (sensor, tick)) WITHOUT ROWID;
CREATE TABLE audit(entry TEXT);
CREATE TRIGGER log_reading AFTER INSERT ON readings WHEN json_extract(new.body, '$.level') > 500
BEGIN
    INSERT INTO audit VALUES (new.sensor || ' at ' || datetime(new.tick, 'unixepoch'));
END;

WITH RECURSIVE series(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < 25000 * @scale)
INSERT INTO readings
SELECT 'sensor/' || (n % 211), n, json_object('level', n * 37 % 1009, 'flags', json_array(n % 3, n % 7))
FROM series;

SELECT max(moving) FROM (
    SELECT sum(json_extract(body, '$.level'))
        OVER (PARTITION BY sensor ORDER BY tick ROWS 5 PRECEDING) AS moving
    FROM readings);

SELECT flag.value, count(*) FROM readings, json_each(body, '$.flags') AS flag GROUP BY 1;
SELECT count(DISTINCT lower(substr(entry, 1, 28))) FROM audit;
