<!-- Each square faces the camera, so its level of detail is exact. Its checker is sharp in one mip
     and grey in the next, and so shows their weights: 0.3 and 0.7 of the way from mips 0, 1, 3 and
     5. The two below are squeezed one way, and are grey unless a filter is anisotropic. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15">
  <entity name="camera">
    <camera projection="pixel"/>
  </entity>
  <entity name="mip 0.3">
    <mesh positions="4 4 0.5 4 36 0.5 36 36 0.5 4 4 0.5 36 36 0.5 36 4 0.5"
          uvs="0 0 0 0.616 0.616 0.616 0 0 0.616 0.616 0.616 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="64" size="64"/>
  </entity>
  <entity name="mip 0.7">
    <mesh positions="4 42 0.5 4 74 0.5 36 74 0.5 4 42 0.5 36 74 0.5 36 42 0.5"
          uvs="0 0 0 0.812 0.812 0.812 0 0 0.812 0.812 0.812 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="64" size="64"/>
  </entity>
  <entity name="mip 1.3">
    <mesh positions="44 4 0.5 44 36 0.5 76 36 0.5 44 4 0.5 76 36 0.5 76 4 0.5"
          uvs="0 0 0 1.231 1.231 1.231 0 0 1.231 1.231 1.231 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="32" size="64"/>
  </entity>
  <entity name="mip 1.7">
    <mesh positions="44 42 0.5 44 74 0.5 76 74 0.5 44 42 0.5 76 74 0.5 76 42 0.5"
          uvs="0 0 0 1.625 1.625 1.625 0 0 1.625 1.625 1.625 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="32" size="64"/>
  </entity>
  <entity name="mip 3.3">
    <mesh positions="84 4 0.5 84 36 0.5 116 36 0.5 84 4 0.5 116 36 0.5 116 4 0.5"
          uvs="0 0 0 4.925 4.925 4.925 0 0 4.925 4.925 4.925 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="8" size="64"/>
  </entity>
  <entity name="mip 3.7">
    <mesh positions="84 42 0.5 84 74 0.5 116 74 0.5 84 42 0.5 116 74 0.5 116 42 0.5"
          uvs="0 0 0 6.498 6.498 6.498 0 0 6.498 6.498 6.498 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="8" size="64"/>
  </entity>
  <entity name="mip 5.3">
    <mesh positions="124 4 0.5 124 36 0.5 156 36 0.5 124 4 0.5 156 36 0.5 156 4 0.5"
          uvs="0 0 0 19.698 19.698 19.698 0 0 19.698 19.698 19.698 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="2" size="64"/>
  </entity>
  <entity name="mip 5.7">
    <mesh positions="124 42 0.5 124 74 0.5 156 74 0.5 124 42 0.5 156 74 0.5 156 42 0.5"
          uvs="0 0 0 25.992 25.992 25.992 0 0 25.992 25.992 25.992 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="2" size="64"/>
  </entity>
  <entity name="squeezed across">
    <mesh positions="4 82 0.5 4 114 0.5 76 114 0.5 4 82 0.5 76 114 0.5 76 82 0.5"
          uvs="0 0 0 0.5 9 0.5 0 0 9 0.5 9 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="16" size="64"/>
  </entity>
  <entity name="squeezed down">
    <mesh positions="84 82 0.5 84 114 0.5 156 114 0.5 84 82 0.5 156 114 0.5 156 82 0.5"
          uvs="0 0 0 4 1.125 4 0 0 1.125 4 1.125 0"/>
    <material shading="unlit"/>
    <pattern kind="checker" color-a="0.9 0.9 0.85" color-b="0.2 0.3 0.5" tiling="16" size="64"/>
  </entity>
</scene>
