<!-- Above: domes on a plain and a mirrored square, and a dent, which is a dome from behind.
     Below: maps with transforms of their own, four glowing rings, and four holes. -->
<scene version="1" width="180" height="120" srgb="true" background="0.02 0.02 0.03">
  <entity name="camera">
    <transform position="0 0.6 5" look-at="0 0 0"/>
    <camera fov="30" near="1" far="20"/>
  </entity>
  <entity name="sun">
    <transform position="-3 4 4" look-at="0 0 0"/>
    <light kind="directional" intensity="0.6"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" intensity="0.5" environment="studio"/>
  </entity>
  <entity name="studs">
    <transform position="-1.15 0.57 0"/>
    <mesh shape="quad" uv-scale="2"/>
    <material shading="pbr" color="0.9 0.7 0.3" normal-map="dome.png" surface-map="packed.png"
              occlusion-map="packed.png"/>
  </entity>
  <entity name="mirrored">
    <transform position="0 0.57 0" scale="-1 1 1"/>
    <mesh shape="quad"/>
    <material shading="pbr" color="0.4 0.6 0.9" roughness="0.5" normal-map="dome.png"
              normal-transform="2 0 0 0 2 0"/>
  </entity>
  <entity name="from-behind">
    <transform position="1.15 0.57 0" rotation="0 180 0"/>
    <mesh shape="quad"/>
    <material shading="pbr" color="0.5 0.8 0.4" cull="none" normal-map="dome.png" normal-scale="0.6"/>
  </entity>
  <entity name="apart">
    <transform position="-1.15 -0.57 0"/>
    <mesh shape="quad"/>
    <material shading="pbr" color="0.5 0.5 0.5" surface-map="packed.png" surface-transform="2 0 0 0 1 0"
              occlusion-map="packed.png" occlusion-transform="1 0 0 0 3 0"/>
  </entity>
  <entity name="glowing">
    <transform position="0 -0.57 0"/>
    <mesh shape="quad"/>
    <material shading="pbr" color="0.05 0.05 0.1" emissive-map="ring.png" emissive-transform="0 2 0 2 0 0"/>
  </entity>
  <entity name="holed">
    <transform position="1.15 -0.57 0"/>
    <mesh shape="quad"/>
    <material shading="pbr" texture="ring.png" texture-transform="2 0 0 0 2 0" alpha-cutoff="0.5"/>
  </entity>
</scene>
