"""/site, and exploring one."""
