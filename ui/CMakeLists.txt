# The window and the OpenGL runner.
