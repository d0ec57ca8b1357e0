//! The mouse: what it is over, and what its buttons ask for.

use std::time::Duration;

use bevy::{
    math::Vec2,
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
};

use crate::{
    content::Order,
    engine::KnownMap,
    features::controls::ui::{modes::Controls, requests::ClickCell},
    grid::Cell,
    widgets::{
        Choice, Frame, GiveOrder, Input, Inputs, Kit, MainWindow, MapArea, MapCamera, MenuRow,
        Menus, OnPress, PointerInUse, Pointing, Tip, cell_at, colour,
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(press)
        .add_observer(follow)
        .add_observer(light_up)
        .add_observer(dim)
        .add_systems(Update, point.in_set(Frame::Listen));
}

type MainCamera<'w, 's> =
    Single<'w, 's, (&'static Camera, &'static GlobalTransform), With<MapCamera>>;

fn cell_under(camera: &MainCamera, position: Vec2) -> Option<Cell> {
    camera
        .0
        .viewport_to_world_2d(camera.1, position)
        .ok()
        .map(cell_at)
}

fn press(
    mut press: On<Pointer<Press>>,
    mut inputs: ResMut<Inputs>,
    camera: MainCamera,
    nodes: Query<(Option<&OnPress>, Has<MapArea>)>,
    menus: Res<Menus>,
) {
    let Ok((on_press, is_map)) = nodes.get(press.entity) else {
        return;
    };
    let choice = match (press.button, on_press) {
        (PointerButton::Secondary, _) if menus.top().is_some() => Some(Choice::back()),
        (PointerButton::Secondary, _) => Some(Choice::of(GiveOrder(Order::Cancel))),
        (PointerButton::Primary, Some(OnPress(choice))) => Some(choice.clone()),
        (PointerButton::Primary, None) if is_map => {
            cell_under(&camera, press.pointer_location.position).map(|it| Choice::of(ClickCell(it)))
        }
        _ => None,
    };
    if let Some(choice) = choice {
        inputs.push(Input::Choose(choice));
        press.propagate(false);
    }
}

/// The pointer has chosen a cell once it has stayed on it this long.
const RESTS_AFTER: Duration = Duration::from_millis(300);

/// A cursor that the pointer has dragged along, perhaps only on its way to a button.
#[derive(Clone, Copy)]
struct Dragged {
    from: Cell,
    to: Cell,
    at: Duration,
}

/// Moving the pointer moves the cursor of a menu, or of aiming and looking.
fn follow(
    moved: On<Pointer<Move>>,
    mut dragged: Local<Option<Dragged>>,
    time: Res<Time<Real>>,
    camera: MainCamera,
    nodes: Query<(Option<&MenuRow>, Has<MapArea>)>,
    map: Option<Res<KnownMap>>,
    mut menus: ResMut<Menus>,
    mut controls: ResMut<Controls>,
) {
    if let Ok((Some(&MenuRow(row)), _)) = nodes.get(moved.entity)
        && menus.top().is_some_and(|open| open.cursor != row)
    {
        menus.move_cursor_to(row);
    }
    let is_topmost = moved.entity == moved.original_event_target();
    let Some(cursor) = controls.mode.cursor().filter(|_| is_topmost) else {
        return;
    };
    let passing = dragged.filter(|it| it.to == cursor && time.elapsed() - it.at < RESTS_AFTER);
    let from = passing.map_or(cursor, |it| it.from);
    let to = match nodes.get(moved.entity) {
        Ok((_, true)) => cell_under(&camera, moved.pointer_location.position)
            .filter(|&cell| map.is_some_and(|map| map.area().contains(cell))),
        _ => Some(from),
    };
    if let Some(to) = to.filter(|&it| it != cursor) {
        let at = time.elapsed();
        *dragged = Some(Dragged { from, to, at });
        controls.mode.move_cursor_to(to);
    }
}

/// The colour that a lit-up button goes back to.
#[derive(Component)]
struct Unlit(Color);

fn light_up(
    over: On<Pointer<Over>>,
    mut commands: Commands,
    kit: Res<Kit>,
    mut buttons: Query<&mut BackgroundColor, (With<OnPress>, Without<Unlit>, Without<MenuRow>)>,
) {
    if let Ok(mut background) = buttons.get_mut(over.entity) {
        commands.entity(over.entity).try_insert(Unlit(background.0));
        background.0 = colour(kit.theme.surface.hovered);
    }
}

fn dim(
    out: On<Pointer<Out>>,
    mut commands: Commands,
    mut buttons: Query<(&mut BackgroundColor, &Unlit)>,
) {
    if let Ok((mut background, unlit)) = buttons.get_mut(out.entity) {
        background.0 = unlit.0;
        commands.entity(out.entity).try_remove::<Unlit>();
    }
}

fn point(
    mut pointing: ResMut<Pointing>,
    mut is_in_use: ResMut<PointerInUse>,
    mut moves: MessageReader<CursorMoved>,
    keys: Res<ButtonInput<KeyCode>>,
    hovered: Res<HoverMap>,
    window: MainWindow,
    camera: MainCamera,
    parents: Query<&ChildOf>,
    tips: Query<(&Tip, &UiGlobalTransform)>,
    maps: Query<(), With<MapArea>>,
) {
    is_in_use.0 =
        (is_in_use.0 || moves.read().count() > 0) && keys.get_just_pressed().next().is_none();
    moves.clear();
    let at = window.cursor_position().filter(|_| is_in_use.0);
    let what = |node: Entity| {
        let at = at?;
        if maps.contains(node) {
            return cell_under(&camera, at).map(Pointing::Cell);
        }
        let (tip, place) = std::iter::once(node)
            .chain(parents.iter_ancestors(node))
            .find_map(|it| tips.get(it).ok())?;
        Some(Pointing::Tip(tip.0.clone(), place.translation))
    };
    let mut under = hovered
        .get(&PointerId::Mouse)
        .into_iter()
        .flat_map(|nodes| nodes.keys().copied());
    pointing.set_if_neq(under.find_map(what).unwrap_or_default());
}
