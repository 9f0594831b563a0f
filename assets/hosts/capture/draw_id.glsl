// A multi-draw call is replayed as several draws, and each gets its number here.
uniform int fragstep_draw_id;
#define gl_DrawID fragstep_draw_id
#define gl_DrawIDARB fragstep_draw_id
