//! Picks one sample for each lane of a vector, from a window that is two vectors long.

use fearless_simd::prelude::*;

/// Returns the sample of `window` at each of `indices`. A lane whose index is beyond two vectors gets
/// a meaningless value, as the spare lanes at the end of a read may.
#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, window: &[f32], indices: S::u32s) -> S::f32s {
    // These instructions move whole samples. On AVX2, the swizzle of bytes below takes twice as long.
    #[cfg(target_arch = "x86_64")]
    match simd.level() {
        fearless_simd::Level::Avx512(avx512) => {
            let samples = x86::gather_16(avx512, window, indices.as_slice());
            return S::f32s::from_slice(simd, samples.as_slice());
        }
        fearless_simd::Level::Avx2(avx2) => {
            let samples = x86::gather_8(avx2, window, indices.as_slice());
            return S::f32s::from_slice(simd, samples.as_slice());
        }
        _ => {}
    }
    let lanes = S::f32s::LEN;
    let low = S::f32s::from_slice(simd, &window[..lanes]);
    let high = S::f32s::from_slice(simd, &window[lanes..2 * lanes]);
    // Each lane names the four bytes of its sample.
    low.concat_swizzle_dyn(high, (indices * 0x0404_0404 + 0x0302_0100).to_bytes())
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_mm256_permutevar8x32_ps, _mm512_permutex2var_ps};

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, f32x8, f32x16, kernel, u32x8, u32x16};

    kernel!(
        #[inline(always)]
        pub fn gather_16(simd: Avx512, window: &[f32], indices: &[u32]) -> f32x16<Avx512> {
            let indices = u32x16::from_slice(simd, indices);
            let low = f32x16::from_slice(simd, &window[..16]);
            let high = f32x16::from_slice(simd, &window[16..32]);
            _mm512_permutex2var_ps(low.into(), indices.into(), high.into()).simd_into(simd)
        }
    );

    kernel!(
        #[inline(always)]
        pub fn gather_8(simd: Avx2, window: &[f32], indices: &[u32]) -> f32x8<Avx2> {
            let indices = u32x8::from_slice(simd, indices);
            let low = f32x8::from_slice(simd, &window[..8]);
            let high = f32x8::from_slice(simd, &window[8..16]);
            let from_low = _mm256_permutevar8x32_ps(low.into(), indices.into());
            let from_high = _mm256_permutevar8x32_ps(high.into(), indices.into());
            let is_high = indices.cast_signed().simd_gt(7);
            is_high.select(f32x8::simd_from(simd, from_high), f32x8::simd_from(simd, from_low))
        }
    );
}
