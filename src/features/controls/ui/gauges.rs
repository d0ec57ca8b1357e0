//! The gauges that features add to the sidebar, round the one for health.

use bevy::prelude::*;

use crate::{engine::view::Knowledge, widgets::Kit};

type Draw = fn(&mut ChildSpawnerCommands, &Knowledge, &Kit);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GaugePlace {
    AboveHealth,
    BelowHealth,
}

#[derive(Resource, Default)]
pub struct Gauges(Vec<(GaugePlace, Draw)>);

impl Gauges {
    pub fn draw(
        &self,
        place: GaugePlace,
        panel: &mut ChildSpawnerCommands,
        knowledge: &Knowledge,
        kit: &Kit,
    ) {
        self.0
            .iter()
            .filter(|it| it.0 == place)
            .for_each(|(_, draw)| draw(panel, knowledge, kit));
    }
}

pub trait AddGauge {
    fn add_gauge(&mut self, place: GaugePlace, draw: Draw) -> &mut Self;
}

impl AddGauge for App {
    fn add_gauge(&mut self, place: GaugePlace, draw: Draw) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Gauges>()
            .0
            .push((place, draw));
        self
    }
}
