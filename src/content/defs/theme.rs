//! The colours, type and spacing of the window: `assets/theme.ron`.

use serde::Deserialize;

use crate::content::{Rgb, bounds::within};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub surface: SurfaceColours,
    pub text: TextColours,
    pub gauge: GaugeColours,
    pub bar: BarColours,
    pub map: MapColours,
    pub size: Sizes,
    pub colour_blind: Palette,
}

/// What an option puts in place of the theme's own.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub text: TextColours,
    pub gauge: GaugeColours,
    pub bar: BarColours,
}

impl Theme {
    pub fn for_colour_blindness(&self) -> Self {
        let Palette { text, gauge, bar } = self.colour_blind.clone();
        Self {
            text,
            gauge,
            bar,
            ..self.clone()
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SurfaceColours {
    pub void: Rgb,
    pub panel: Rgb,
    pub raised: Rgb,
    pub hovered: Rgb,
    pub border: Rgb,
    pub accent: Rgb,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextColours {
    pub plain: Rgb,
    pub faint: Rgb,
    pub good: Rgb,
    pub warning: Rgb,
    pub danger: Rgb,
    pub source: Rgb,
    pub ghostly: Rgb,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GaugeColours {
    pub stamina: Rgb,
    pub health: Rgb,
    pub mana: Rgb,
    pub experience: Rgb,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BarColours {
    pub dark_blue: Rgb,
    pub brown: Rgb,
    pub light_blue: Rgb,
    pub violet: Rgb,
    pub dark_green: Rgb,
    pub light_green: Rgb,
    pub yellow: Rgb,
    pub orange: Rgb,
    pub red: Rgb,
    pub green_bracket: Rgb,
    pub white_bracket: Rgb,
    pub grey_bracket: Rgb,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapColours {
    /// The light on cells that are remembered but not seen.
    pub remembered: Rgb,
    /// The least light on any cell that is seen.
    pub gloom: Rgb,
    pub no_magic: Rgb,
    pub minimap_wall: Rgb,
    pub minimap_floor: Rgb,
}

/// In pixels, before the interface is scaled to the window.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sizes {
    #[serde(deserialize_with = "within::<_, 6, 40>")]
    pub small_text: i32,
    #[serde(deserialize_with = "within::<_, 6, 40>")]
    pub text: i32,
    #[serde(deserialize_with = "within::<_, 6, 60>")]
    pub heading: i32,
    #[serde(deserialize_with = "within::<_, 0, 40>")]
    pub gap: i32,
    #[serde(deserialize_with = "within::<_, 0, 20>")]
    pub corner: i32,
    #[serde(deserialize_with = "within::<_, 200, 500>")]
    pub sidebar: i32,
    #[serde(deserialize_with = "within::<_, 1, 12>")]
    pub log_lines: i32,
}
