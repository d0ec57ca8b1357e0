// The light map has one texel for each cell: its colour, and in alpha whether the cell is known.
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var light_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var light_sampler: sampler;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let light = textureSample(light_map, light_sampler, mesh.uv);
    // Alpha is a half on the border of the known, so the map fades out towards it.
    let known = smoothstep(0.25, 0.9, light.a);
    return vec4(light.rgb * known * known, 1.0);
}
