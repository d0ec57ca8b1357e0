// A tile in its light. The light map has one texel for each cell: its colour, and in alpha whether
// the cell is known.
#import bevy_ecs_tilemap::common::process_fragment
#import bevy_ecs_tilemap::vertex_output::MeshVertexOutput
#import bevy_sprite::mesh2d_view_bindings::view

@group(3) @binding(0) var light_map: texture_2d<f32>;
@group(3) @binding(1) var light_sampler: sampler;

const HEADROOM: f32 = f32(#{HEADROOM});

@fragment
fn fragment(tile: MeshVertexOutput) -> @location(0) vec4<f32> {
    let clip = (tile.position.xy - view.viewport.xy) / view.viewport.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    let world = (view.world_from_clip * vec4(clip, 0.0, 1.0)).xy;
    let cell = world * vec2(1.0, -1.0) / f32(#{CELL});
    let uv = (cell + 0.5) / vec2<f32>(textureDimensions(light_map));
    let light = textureSampleLevel(light_map, light_sampler, uv, 0.0);
    // Alpha is a half on the border of the known, so the map fades out towards it.
    let known = smoothstep(0.25, 0.9, light.a);
    return process_fragment(tile) * vec4(light.rgb * HEADROOM * known * known, 1.0);
}
