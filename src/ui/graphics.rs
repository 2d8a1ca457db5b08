//! What draws the window: OpenGL on Linux, and wgpu elsewhere.

pub use system::{RENDERER, cause_of, draws_in_software};

#[cfg(target_os = "linux")]
mod system {
    use eframe::Error;
    use eframe::glow::{self, HasContext};

    pub const RENDERER: eframe::Renderer = eframe::Renderer::Glow;

    /// Mesa's drivers for a machine without a graphics card have one of these in their names.
    const SOFTWARE_DRIVERS: [&str; 2] = ["llvmpipe", "softpipe"];
    const NO_DRIVER: &str =
        "no OpenGL driver works; on Debian or Ubuntu, install libgl1, libegl1 and libgl1-mesa-dri";

    /// Returns whether the processor does the drawing.
    #[expect(unsafe_code, reason = "every call to OpenGL is unsafe")]
    pub fn draws_in_software(cc: &eframe::CreationContext) -> bool {
        let Some(gl) = &cc.gl else { return false };
        // SAFETY: eframe keeps the context current on this thread while the app is being created.
        let driver = unsafe { gl.get_parameter_string(glow::RENDERER) };
        SOFTWARE_DRIVERS.iter().any(|name| driver.contains(name))
    }

    /// Says why there is no window. OpenGL's own errors are codes, or a list of twenty settings.
    pub fn cause_of(error: &Error) -> String {
        match error {
            Error::Glutin(_) | Error::NoGlutinConfigs(..) | Error::OpenGL(_) => {
                NO_DRIVER.to_owned()
            }
            other => other.to_string(),
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use eframe::wgpu::DeviceType;

    pub const RENDERER: eframe::Renderer = eframe::Renderer::Wgpu;

    /// Returns whether the processor does the drawing.
    pub fn draws_in_software(cc: &eframe::CreationContext) -> bool {
        let Some(state) = &cc.wgpu_render_state else { return false };
        state.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// Says why there is no window.
    pub fn cause_of(error: &eframe::Error) -> String {
        error.to_string()
    }
}
