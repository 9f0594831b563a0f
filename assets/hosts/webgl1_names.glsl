// Hosts that moved to WebGL 2 still run code that uses the texture functions of WebGL 1.
#pragma since 130
#define texture2D texture
#define textureCube texture
#define texture2DProj textureProj
#define texture2DLod textureLod
#define texture2DLodEXT textureLod
#define textureCubeLod textureLod
#define textureCubeLodEXT textureLod
#define texture2DGradEXT textureGrad
#define textureCubeGradEXT textureGrad
#define texture2DProjLodEXT textureProjLod
#define texture2DProjGradEXT textureProjGrad
