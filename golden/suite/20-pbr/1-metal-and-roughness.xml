<!-- Plastic above metal, rougher to the right. Only the metal tints its highlight. -->
<scene version="1" width="180" height="120" srgb="true" background="0.02 0.02 0.03">
  <entity name="camera">
    <transform position="0 0 9" look-at="0 0 0"/>
    <camera projection="orthographic" ortho-height="2.4"/>
  </entity>
  <entity name="sun">
    <transform position="-3 4 4" look-at="0 0 0"/>
    <light kind="directional" intensity="0.8"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" intensity="0.15"/>
  </entity>
  <entity name="plastic-1">
    <transform position="-1.15 0.57 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0.9 0.45 0.15" metallic="0" roughness="0.25"/>
  </entity>
  <entity name="plastic-2">
    <transform position="0 0.57 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0.9 0.45 0.15" metallic="0" roughness="0.5"/>
  </entity>
  <entity name="plastic-3">
    <transform position="1.15 0.57 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0.9 0.45 0.15" metallic="0" roughness="1"/>
  </entity>
  <entity name="metal-1">
    <transform position="-1.15 -0.57 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0.9 0.45 0.15" metallic="1" roughness="0.25"/>
  </entity>
  <entity name="metal-2">
    <transform position="0 -0.57 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0.9 0.45 0.15" metallic="1" roughness="0.5"/>
  </entity>
  <entity name="metal-3">
    <transform position="1.15 -0.57 0"/>
    <mesh shape="sphere"/>
    <material shading="pbr" color="0.9 0.45 0.15" metallic="1" roughness="1"/>
  </entity>
</scene>
