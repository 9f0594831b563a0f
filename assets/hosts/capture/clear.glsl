// This step only clears its target, and runs no shader.
void main() {}
