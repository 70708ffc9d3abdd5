// A cell holds the heat of three sheets of flame in xyz, and in w its age: the distance that it has risen from the fuel,
// in flame heights. The floats are stored as bits, since no float format is renderable without an extension.
uniform usampler2D uState;
// The proximity of the nearest shape: 1 inside it, and 0 from FUEL_FALLOFF_UNITS away.
uniform sampler2D uFuel;
// The flame height in field units.
uniform float uFlameUnits;
uniform float uTurbulence;

#define fetchCell(cell, x, y) uintBitsToFloat(texelFetch(uState, cell + ivec2(x, y), 0))
