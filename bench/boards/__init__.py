"""What the boards, the daily and profiles cost on a large site. See docs/performance.md."""
