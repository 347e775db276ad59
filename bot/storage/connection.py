"""From `DATABASE_URL` to what the driver is given.

Hosts paste URLs that are written for libpq. asyncpg knows some of its parameters, such as `sslmode`,
and sends any other to the server as a setting, which refuses it. Those are dealt with here.
"""

import logging
import os
from pathlib import Path

from sqlalchemy import URL

from bot.settings import SettingsError

_log = logging.getLogger("overkill")

PATIENCE = 3  # seconds to wait for a connection or a lock

# asyncpg cannot follow these, and the connection is as safe without them.
_TUNING = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("client_encoding", "gssdelegation", "load_balance_hosts", "sslcompression", "sslkeylogfile", "sslsni"),
    *("min_protocol_version", "max_protocol_version"),
)
# Nor these, which say whom to trust. Each lists the values that ask for no more than it does anyway.
_DEMANDS = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "require_auth": (),
    "requirepeer": (),
    "requiressl": ("0",),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}
# asyncpg passes over these when it uses the system's certificate authorities.
_NEED_A_ROOT_FILE = ("sslcert", "sslkey", "sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version")


def connection_arguments(url: URL) -> tuple[URL, dict[str, object]]:
    """The URL for SQLAlchemy, and the arguments for its driver. Warns of what cannot be followed."""
    if url.get_backend_name() == "sqlite":
        return url, {"timeout": PATIENCE}
    _leave_unreadable_home()
    parameters = {name: values[-1] for name, values in url.normalized_query.items()}
    arguments: dict[str, object] = {"timeout": _take_timeout(parameters), "command_timeout": 3 * PATIENCE}
    if name := parameters.pop("fallback_application_name", None):
        parameters.setdefault("application_name", name)
    _replace_channel_binding(parameters)
    _drop_unsupported(parameters)
    if _take_system_roots(parameters):
        arguments["ssl"] = True
    # asyncpg reads libpq's parameters only from a URL of its own.
    dsn = url.set(drivername="postgresql", query=parameters).render_as_string(hide_password=False)
    return URL.create(url.drivername), {**arguments, "dsn": dsn}


def _leave_unreadable_home() -> None:
    """asyncpg looks for certificates in the home folder, and fails if it may not, as under systemd.

    It has no setting for that. libpq takes such a home for an empty one, so it is given one.
    """
    try:
        Path("~/.postgresql/postgresql.key").expanduser().stat()
    except PermissionError:
        os.environ["HOME"] = os.devnull
    except (OSError, RuntimeError):
        pass  # there is no key, or no home


def _take_timeout(parameters: dict[str, str]) -> int | None:
    try:
        seconds = int(parameters.pop("connect_timeout", PATIENCE))
    except ValueError:
        raise SettingsError("In DATABASE_URL, `connect_timeout` must be a whole number of seconds.") from None
    return seconds if seconds > 0 else None


def _replace_channel_binding(parameters: dict[str, str]) -> None:
    """Channel binding keeps out a server that only pretends. So does checking its certificate."""
    if parameters.get("channel_binding") != "require" or parameters.get("sslmode") == "disable":
        return
    del parameters["channel_binding"]
    parameters["sslmode"] = "verify-full"
    parameters.setdefault("sslrootcert", "system")
    _log.warning(
        "DATABASE_URL asks for channel binding, which the PostgreSQL driver cannot do. The server's "
        "certificate and name are checked in its place. If no public authority signed that certificate, "
        "name its authority's file with `sslrootcert`, or remove `channel_binding`."
    )


def _drop_unsupported(parameters: dict[str, str]) -> None:
    for name, harmless in _DEMANDS.items():
        if name in parameters and (value := parameters.pop(name)) not in harmless:
            raise SettingsError(
                f"DATABASE_URL asks for `{name}={value}`, which the PostgreSQL driver cannot do. "
                "Remove it. To be sure of the server, use `sslmode=verify-full`."
            )
    if unused := [name for name in _TUNING if parameters.pop(name, None) is not None]:
        _log.warning("The PostgreSQL driver does not use these parts of DATABASE_URL: %s.", ", ".join(unused))


def _take_system_roots(parameters: dict[str, str]) -> bool:
    """Whether to check the server's certificate and name against the system's authorities."""
    if parameters.get("sslrootcert") != "system":
        return False
    del parameters["sslrootcert"]
    if parameters.pop("sslmode", "verify-full") != "verify-full":
        raise SettingsError("In DATABASE_URL, `sslrootcert=system` needs `sslmode=verify-full`.")
    for name in _NEED_A_ROOT_FILE:
        if name in parameters:
            raise SettingsError(f"In DATABASE_URL, `{name}` needs `sslrootcert` to name a file.")
    return True
