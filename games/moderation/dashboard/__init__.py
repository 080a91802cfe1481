"""The admin site at /admin/. It only shows, and hands decisions to `rulings`."""
