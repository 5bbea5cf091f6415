"""Blocks and files in, a plan out. `planner.plan_reply` is the way in; nothing is written."""
