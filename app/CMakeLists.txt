# The fragstep program.
