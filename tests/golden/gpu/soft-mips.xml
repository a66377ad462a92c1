<!-- In sRGB, a trace of the next mip takes a black square many levels up. -->
<scene version="1" width="390" height="253" background="0.1 0.2 0.3" msaa="4" srgb="true">
  <entity name="camera">
    <transform position="3 0.6 2" look-at="0 0 0"/>
    <camera fov="50"/>
  </entity>
  <entity>
    <transform scale="40" rotation="0 17 0"/>
    <mesh shape="plane" uv-scale="30"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0 0 0" color-b="1 1 1"/>
  </entity>
</scene>
