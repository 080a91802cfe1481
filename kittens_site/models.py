from django.db import models


class Pulse(models.Model):
    """When a task from beat last got through a queue, which shows that both ends are alive."""

    queue = models.CharField(primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.queue} at {self.at}"
