"""Doing the work that waits in the table of jobs. Every serving process takes a share."""

from upcard.jobs.runner import Handler, JobRunner

__all__ = ["Handler", "JobRunner"]
