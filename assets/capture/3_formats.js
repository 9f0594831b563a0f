// What the internal formats of textures and renderbuffers hold.

/** @typedef {'bytes' | 'srgb' | 'half' | 'float' | 'int' | 'uint' | 'depth'} TexelClass */

const HALF_FLOAT_OES = 0x8d61;

/** @param {number} code @param {...[number, number]} ranges */
function isWithin(code, ...ranges) {
  return ranges.some(([first, last]) => code >= first && code <= last);
}

/** How the texels can be read back with no loss. @param {Storage3d} storage @returns {TexelClass} */
function texelClassOf({format, type}) {
  const isOneOf = (/** @type {number[]} */ ...codes) => codes.includes(format);
  if (hasDepth(format) || format === GL.STENCIL_INDEX8) return 'depth';
  if (isWithin(format, [GL.ALPHA, GL.LUMINANCE_ALPHA])) {
    if (type === GL.HALF_FLOAT || type === HALF_FLOAT_OES) return 'half';
    return type === GL.UNSIGNED_BYTE ? 'bytes' : 'float';
  }
  // sRGB, then the sRGB forms of S3TC, BPTC and ASTC. Those of ETC2 have odd codes.
  if (isWithin(format, [GL.SRGB, GL.SRGB8_ALPHA8], [0x8c4c, 0x8c4f], [0x8e8d, 0x8e8d], [0x93d0, 0x93dd])) return 'srgb';
  if (isWithin(format, [0x9274, 0x9279])) return format % 2 === 1 ? 'srgb' : 'bytes';
  // S3TC, PVRTC, ETC1, BPTC and ASTC.
  if (isWithin(format, [0x83f0, 0x83f3], [0x8c00, 0x8c03], [0x8d64, 0x8d64], [0x8e8c, 0x8e8c], [0x93b0, 0x93bd]))
    return 'bytes';
  if (isOneOf(GL.R8, GL.RG8, GL.RGB8, GL.RGBA8)) return 'bytes';
  if (isOneOf(GL.R16F, GL.RG16F, GL.RGB16F, GL.RGBA16F, GL.R11F_G11F_B10F)) return 'half';
  if (isWithin(format, [GL.R8I, GL.RG32UI])) return format % 2 === 1 ? 'int' : 'uint';
  if (isWithin(format, [GL.RGBA32UI, GL.RGB8UI]) || format === GL.RGB10_A2UI) return 'uint';
  return isWithin(format, [GL.RGBA32I, GL.RGB8I]) ? 'int' : 'float';
}

/** @param {number} format */
function hasDepth(format) {
  /** @type {number[]} */
  const formats = [GL.DEPTH_COMPONENT, GL.DEPTH_COMPONENT16, GL.DEPTH_COMPONENT24, GL.DEPTH_COMPONENT32F];
  return formats.includes(format) || (hasStencil(format) && format !== GL.STENCIL_INDEX8);
}

/** @param {number} format */
function hasStencil(format) {
  /** @type {number[]} */
  const formats = [GL.DEPTH_STENCIL, GL.DEPTH24_STENCIL8, GL.DEPTH32F_STENCIL8, GL.STENCIL_INDEX8];
  return formats.includes(format);
}

/**
 * Whether a linear filter may read it, other than through a depth comparison.
 * @param {Gl} gl
 * @param {Storage3d} storage
 */
function isFilterable(gl, storage) {
  const texels = texelClassOf(storage);
  if (texels === 'int' || texels === 'uint') return false;
  if (texels === 'depth') return !isWebGl2(gl);
  if (texels === 'half') return isWebGl2(gl) || Boolean(extensionOf(gl, 'OES_texture_half_float_linear'));
  /** @type {number[]} */
  const floats = [GL.R32F, GL.RG32F, GL.RGB32F, GL.RGBA32F];
  const isUnsizedFloat = storage.type === GL.FLOAT && isWithin(storage.format, [GL.ALPHA, GL.LUMINANCE_ALPHA]);
  return !(floats.includes(storage.format) || isUnsizedFloat) || Boolean(extensionOf(gl, 'OES_texture_float_linear'));
}
