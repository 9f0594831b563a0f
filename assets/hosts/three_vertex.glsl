// What three.js declares before the vertex shader of a ShaderMaterial.
#pragma when_named
uniform mat4 modelMatrix;
uniform mat4 viewMatrix;
uniform mat4 modelViewMatrix;
uniform mat4 projectionMatrix;
uniform mat3 normalMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
in vec3 position;
in vec3 normal;
in vec2 uv;
// three.js declares these only for a material or a geometry that has them.
in vec2 uv1;
in vec2 uv2;
in vec2 uv3;
in vec4 tangent;
in HOST_COLOUR color;
in mat4 instanceMatrix;
in vec3 instanceColor;
in vec4 skinIndex;
in vec4 skinWeight;
