"""unfold's colour for each status."""

TONES = {
    **dict.fromkeys(("open", "lobby", "muted"), "warning"),
    **dict.fromkeys(("active", "denied", "suspended", "banned", "set aside", "reported"), "danger"),
    **dict.fromkeys(("upheld", "granted", "playing"), "success"),
    "reversed": "info",
}
