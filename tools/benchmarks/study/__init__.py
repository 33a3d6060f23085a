"""The games, tables and plots of docs/study.md."""
