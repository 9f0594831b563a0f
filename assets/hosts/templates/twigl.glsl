// For twigl's geekest mode: r is the size, t the time, FC the pixel and o the colour.
vec2 p = (FC.xy * 2. - r) / r.y;
o = vec4(hsv(length(p) * .3 - t * .1, .7, .7 + .3 * snoise2D(p * 3.)), 1);
