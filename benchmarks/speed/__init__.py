"""The figures of docs/speed.md and docs/cluster.md. Linux only."""
