import * as fc from 'fast-check';

/** A quick property test that tries the same cases on every run. */
export function forAll(arbitraries, test, numRuns = 100) {
  return fc.assert(
    fc.property(fc.record(arbitraries), (values) => void test(values)),
    { seed: 20270105, numRuns },
  );
}

/** Evenly spread, where `fc.double` would favour tiny numbers. */
export function uniformNumber(min, max) {
  return fc.integer({ min: 0, max: 1e6 }).map((step) => min + ((max - min) * step) / 1e6);
}
