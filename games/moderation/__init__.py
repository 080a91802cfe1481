"""Reports, sanctions, appeals, the audit log and the dashboard."""
