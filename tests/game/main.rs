//! The headless tests. They are one binary, because each test binary links the whole engine.

mod support;
mod trial;

mod architecture;
mod attributes;
mod awareness;
mod bestiary;
mod bones;
mod bot;
mod casting;
mod combat;
mod command_line;
mod content;
mod crowds;
mod detection;
mod doors;
mod embrace;
mod exploring;
mod floors;
mod ghosts;
mod ground;
mod health_bars;
mod items;
mod leaks;
mod memory;
mod powers;
mod replays;
mod saves;
mod scenarios;
mod senses;
mod sight;
mod skills;
