//! The headless tests. They are one binary, because each test binary links the whole engine.

mod support;

mod architecture;
mod awareness;
mod bones;
mod bot;
mod casting;
mod combat;
mod command_line;
mod content;
mod detection;
mod embrace;
mod exploring;
mod floors;
mod ghosts;
mod health_bars;
mod items;
mod replays;
mod saves;
mod scenarios;
mod sight;
