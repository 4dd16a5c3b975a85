"""Whether a host keeps a file from one start to the next."""

import os
from collections.abc import Mapping
from pathlib import Path

from euchre.refusal import Refusal

# Hosts that start each time on a fresh disk, by a variable that each of them sets.
_HOSTS = {
    "DYNO": "Heroku",
    "RENDER": "Render",
    "RAILWAY_ENVIRONMENT_ID": "Railway",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RAILWAY_PROJECT_ID": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
}
# A container may have a mount of its own at any of these, which goes when it does.
_SCRATCH = frozenset(
    {
        *("/", "/dev", "/dev/shm", "/etc/secrets", "/run", "/tmp", "/var/tmp"),
        *("/opt/render", "/opt/render/project", "/opt/render/project/src"),
    }
)


def check_kept(file: Path, environment: Mapping[str, str]) -> None:
    """Refuse a database file that this host would throw away."""
    variable = next((name for name in _HOSTS if name in environment), None)
    if variable is None:
        return
    host, remedy = _HOSTS[variable], "Set DATABASE_URL to a PostgreSQL database"
    if host != "Heroku":  # which has no disks to mount
        if _on_mounted_disk(file.resolve(), environment):
            return
        remedy += ", or mount a disk and name a file on it, such as sqlite:////data/euchre.db"
    raise Refusal(
        f"{host} ({variable} is set) throws its disk away at every restart, and the SQLite file "
        f"{file} with it. {remedy}."
    )


def _on_mounted_disk(file: Path, environment: Mapping[str, str]) -> bool:
    if volume := environment.get("RAILWAY_VOLUME_MOUNT_PATH"):
        return file.is_relative_to(Path(volume).resolve())
    mount = next(filter(os.path.ismount, file.parents), None)
    return mount is not None and str(mount) not in _SCRATCH
