// Godot 4. For a mesh, write `shader_type spatial;` and set ALBEDO.
shader_type canvas_item;

uniform vec4 tint : source_color = vec4(0.28, 0.55, 0.75, 1.0);
uniform float rings : hint_range(1.0, 20.0) = 6.0;

void fragment() {
	float away = distance(UV, vec2(0.5));
	float wave = 0.5 + 0.5 * cos(away * rings * TAU - TIME);
	COLOR = vec4(tint.rgb * wave, 1.0);
}
