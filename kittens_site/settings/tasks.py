"""Celery. Tasks are only hints that rows are due, so a lost or doubled one does no harm."""

from typing import Any

from kittens_site.settings.environment import DATA_DIR, env, server_url

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if server_url("REDIS_URL", "redis", "rediss", "redis+socket"):
    CELERY_BROKER_URL = env.str("REDIS_URL")
    # Without these, publishing to a frozen Redis blocks for most of a minute.
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "max_retries": 0,
        "socket_timeout": 1,
        "socket_connect_timeout": 1,
    }
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "kittens_site.spool:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(DATA_DIR / "queue"), "polling_interval": 0.05}
    # A polling worker that reaches its prefetch limit stalls for two seconds, so it has none.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CHANNEL_ERROR_RETRY = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
# A task that hangs must not hold its slot for good.
CELERY_TASK_TIME_LIMIT = 600

CELERY_TASK_DEFAULT_QUEUE = "play"
CELERY_TASK_ROUTES = {"games.play.*": {"queue": "play"}, "*": {"queue": "slow"}}

CELERY_BEAT_SCHEDULER = "kittens_site.celery:Scheduler"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_REDIRECT_STDOUTS = False
# Keeps a worker's connection, and its prepared statements, from one task to the next.
CELERY_DB_REUSE_MAX = 100_000
