"""Kinds of button state, hidden creatures, server settings, and servers that have only the commands."""

import json
import re

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_LONGEST_TEXT = 3_750  # that a message can hold below the line that says who revealed it
_COMMENT = re.compile(r"\[[^\[\]]*\]|([#\N{FULLWIDTH NUMBER SIGN}]|\Z)")
_OPTION = re.compile(
    r"(?<!\S)(?!(?:r[or]|cs|[ft])\s*=)([A-Za-z_]+)(\s*[:=\N{FULLWIDTH COLON}]\s*)(?![^\[]*\])"
)


def upgrade() -> None:
    for column in ("owner_id", "expires_at"):
        op.drop_index(f"ix_keepsakes_{column}", "keepsakes")
    op.rename_table("keepsakes", "button_states")
    for column in ("owner_id", "expires_at"):
        op.create_index(f"ix_button_states_{column}", "button_states", [column])
    op.add_column("button_states", sa.Column("kind", sa.String(16), nullable=False, server_default="plain"))
    op.add_column("button_states", sa.Column("channel_id", sa.BigInteger))
    _convert_secrets()

    op.add_column("saved", sa.Column("is_hidden", sa.Boolean, nullable=False, server_default=sa.false()))
    _spell_out_creatures()
    op.create_table(
        "server_settings",
        sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("settings", sa.Text, nullable=False),
    )
    op.add_column("removed_servers", sa.Column("used_at", sa.Double))
    # Some of these have only the commands, and are still in use. The clock starts again for the others.
    op.execute("DELETE FROM removed_servers")


def _spell_out_creatures() -> None:
    texts = (sa.column(name, sa.Text) for name in ("scope", "kind", "name", "text"))
    saved = sa.table("saved", sa.column("owner_id", sa.BigInteger), *texts)
    connection = op.get_bind()
    for row in connection.execute(sa.select(saved).where(saved.c.kind == "creature")).mappings().all():
        if (text := _spelled_out(row["text"])) != row["text"]:
            connection.execute(saved.update().filter_by(**row).values(text=text))


def _spelled_out(stats: str) -> str:
    """The same meaning, now that `+10/+5` is two attacks, `1d20+5` is +5, and hitting is not assumed."""
    end = next(match.start() for match in _COMMENT.finditer(stats) if match[1] is not None)
    damage, *pieces = _OPTION.split(stats[:end].rstrip())
    text, names = damage, [name.lower() for name in pieces[::3]]
    for name, mark, value in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if name.lower() in ("bonus", "save"):
            value = re.sub(r"(?i)(?<![a-z_])d\s*20(?![0-9])", "d{1..20}", value)
        if name.lower() == "bonus" and re.search("[/÷]", value):
            value = re.sub(r"^(.*[^\s,])", r"(\1)", value)
        text += name + mark + value
    if (damage.strip() or "dice" in names) and not {"hit", "bonus", "dc"}.intersection(names):
        text += " hit:100%"
    return f"{text} {stats[end:]}".rstrip()


def _convert_secrets() -> None:
    """An embed's description and plain footer become one text. What a message cannot hold goes in a file."""
    states = sa.table("button_states", sa.column("key"), sa.column("text", sa.Text), sa.column("kind"))
    connection = op.get_bind()
    secrets = sa.select(states.c.key, states.c.text).where(states.c.text.startswith('{"description"'))
    for key, stored in connection.execute(secrets).all():
        embed = json.loads(stored)
        notes = [
            "-# " + re.sub(r"[\\*_~|`\[<>#:]", r"\\\g<0>", note) for note in embed["footer"].splitlines()
        ]
        secret = {"text": "\n".join([embed["description"], *notes]), "alt_text": embed["alt_text"]}
        if len(secret["text"].encode("utf-16-le", "replace")) > 2 * _LONGEST_TEXT:
            whole = f"{embed['description']}\n{embed['footer']}"
            secret |= {"text": "The answer is in this file.", "file": ["secret.txt", whole]}
        change = states.update().where(states.c.key == key)
        connection.execute(change.values(text=json.dumps(secret), kind="secret_answer"))
