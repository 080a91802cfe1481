"""Mail, push and webhook reminders."""
