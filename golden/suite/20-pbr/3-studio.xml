<!-- The studio alone, tone-mapped: chrome, gold and copper, then paint, a lamp and a ghost. -->
<scene version="1" width="180" height="120" srgb="true" tone-mapping="neutral"
       background="0.02 0.02 0.03">
  <entity name="camera">
    <transform position="0 1 6" look-at="0 0 0"/>
    <camera fov="22" near="1" far="20"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" environment="studio"/>
  </entity>
  <entity name="chrome">
    <transform position="-1.15 0.55 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" metallic="1" roughness="0.2"/>
  </entity>
  <entity name="gold">
    <transform position="0 0.55 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="1 0.77 0.34" metallic="1" roughness="0.45"/>
  </entity>
  <entity name="copper">
    <transform position="1.15 0.55 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0 0 0" specular="0.95 0.64 0.54" glossiness="0.7"/>
  </entity>
  <entity name="paint">
    <transform position="-1.15 -0.55 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0.8 0.05 0.05" roughness="0.2"/>
  </entity>
  <entity name="lamp">
    <transform position="0 -0.55 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0 0 0" emissive="0.5 2 6"/>
  </entity>
  <entity name="ghost">
    <transform position="1.15 -0.55 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0.3 0.9 0.5 0.5" blend="alpha"/>
  </entity>
</scene>
