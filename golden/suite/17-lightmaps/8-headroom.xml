<!-- With much headroom the light fills only a texel's low bits. It fades smoothly, and gets bands
     in a lightmap with fewer than 16. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15">
  <lightmaps headroom="64"/>
  <entity name="camera">
    <transform position="0 5 0" look-at="0 0 0"/>
    <camera projection="orthographic" ortho-height="6"/>
  </entity>
  <entity name="lamp">
    <transform position="-1 2 0"/>
    <light intensity="1.5" radius="7" baked="true"/>
  </entity>
  <entity name="floor">
    <transform scale="7 1 5"/>
    <mesh shape="plane"/>
  </entity>
</scene>
