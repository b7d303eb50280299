"""From library format 6, which gave up on items that failed and showed the keys in addresses."""

from sqlite3 import Connection

from claimsift.fetching import without_secrets

# From here on, each `error` and `problems` is what `messages.to_json` writes.
SQL = """
UPDATE followed SET error = json_array(error) WHERE error IS NOT NULL;
ALTER TABLE followed_items ADD COLUMN mark TEXT;
ALTER TABLE followed_items ADD COLUMN error TEXT;
UPDATE followed_items SET due = 1 WHERE tried IS NOT NULL AND taken IS NULL AND NOT is_list;
"""


def hide_secrets(connection: Connection) -> None:
    hide_in(connection, "sources", "name", "url", "problems")
    hide_in(connection, "followed", "error", "problems")


def hide_in(connection: Connection, table: str, *columns: str) -> None:
    connection.create_function("hidden", 1, lambda text: text and without_secrets(text))
    for name in columns:
        connection.execute(
            f"UPDATE {table} SET {name} = hidden({name}) WHERE {name} != hidden({name})"
        )
