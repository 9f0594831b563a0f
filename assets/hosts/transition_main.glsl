void main() {
  HOST_OUTPUT = HOST_ENTRY(_uv);
}
