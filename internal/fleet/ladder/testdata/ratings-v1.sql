INSERT INTO seasons (id, game, queue, name) VALUES (1, 'arena', 'ranked', '1');
INSERT INTO ratings (account, season, display_name, mean, deviation, matches, wins, listed, tiebreak, updated_ms) VALUES ('ann', 1, 'Ann', 1689.35, 294.36, 1, 1, TRUE, 7, 1767225660000), ('bob', 1, 'Bob', 1310.65, 294.36, 1, 0, TRUE, 8, 1767225660000);
INSERT INTO rating_counts (season, points, players) VALUES (1, 1689, 1), (1, 1311, 1);
INSERT INTO past_matches (id, queue, season, outcome, created_ms) VALUES ('old', 'ranked', '1', 1, 1767225600000);
INSERT INTO participants (match_id, account, game, ended_ms, player, display_name, team, rank, score, late, rating_before, rating_after) VALUES ('old', 'ann', 'arena', 1767225660000, 1, 'Ann', 0, 1, 5, FALSE, 1500, 1689), ('old', 'bob', 'arena', 1767225660000, 2, 'Bob', 1, 0, 0, FALSE, 1500, 1311), ('old', 'cy', 'arena', 1767225660000, 3, 'Cy', 1, 2, 1, TRUE, NULL, NULL);
