<scene>
  <lightmaps density="2"/>
  <entity><transform position="0 0 -3"/><camera/><light baked="true"/></entity>
  <entity><mesh src="a.x"/><material texture="Wood.png"/></entity>
</scene>
