<!-- The upper bar fails the stencil test and turns blue. The lower one turns green where it fails
     the depth test, behind the wall. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15">
  <entity name="camera">
    <camera projection="pixel"/>
  </entity>
  <entity name="wall">
    <mesh positions="80 0 0.25 80 120 0.25 160 120 0.25 80 0 0.25 160 120 0.25 160 0 0.25"/>
    <material shading="unlit" color="0.4 0.4 0.45"/>
  </entity>
  <entity name="fails the stencil">
    <mesh positions="20 20 0.5 20 50 0.5 140 50 0.5 20 20 0.5 140 50 0.5 140 20 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" stencil-test="never" stencil-reference="7"
              stencil-fail="replace" stencil-depth-fail="invert"/>
  </entity>
  <entity name="fails the depth">
    <mesh positions="20 70 0.5 20 100 0.5 140 100 0.5 20 70 0.5 140 100 0.5 140 70 0.5"/>
    <material shading="unlit" color="0.95 0.8 0.25" stencil-reference="7" stencil-fail="replace"
              stencil-depth-fail="invert"/>
  </entity>
  <entity name="replaced">
    <mesh positions="0 0 0.5 0 120 0.5 160 120 0.5 0 0 0.5 160 120 0.5 160 0 0.5"/>
    <material shading="unlit" color="0.25 0.45 0.95" depth-test="always" stencil-test="equal"
              stencil-reference="7"/>
  </entity>
  <entity name="inverted">
    <mesh positions="0 0 0.5 0 120 0.5 160 120 0.5 0 0 0.5 160 120 0.5 160 0 0.5"/>
    <material shading="unlit" color="0.32 0.8 0.35" depth-test="always" stencil-test="equal"
              stencil-reference="255"/>
  </entity>
</scene>
