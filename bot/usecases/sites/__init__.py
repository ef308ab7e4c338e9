"""/site, and preparing one."""
